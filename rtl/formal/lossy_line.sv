/// Stands in for one physical channel, from its OMB's encoder to its EDC pipe's decoder, whose
/// outputs are cut loose. In any clock the frame may be uncorrectable or dark, and what is decoded
/// is then anything at all.
module lossy_line #(
  parameter  int unsigned Bits        = 165,
  parameter  int unsigned Stages      = 2,  // the flight, and the receiver's register
  parameter  int unsigned Hold        = 0,
  localparam int unsigned Last        = Stages + 1 + Hold,
  localparam int unsigned PackageBits = star_pkg::PackageBits
) (
  input  logic                            clk_i,
  input  star_pkg::package_t              package_i,
  input  logic [Last-1:0]                 sent_i,  // a frame was, 1 to `Last` clocks ago
  input  star_pkg::package_t              decoded_i,
  input  logic                            lit_i,
  input  logic                            dark_i,
  input  logic                            uncorrectable_i,
  // For the lemmas: the pipe's hold, and all that is on the line or in the hold, newest first
  input  logic                            heeded_i,
  input  logic                            error_i,
  input  logic [Hold:0]                   held_i,
  input  logic [(Hold+1)*PackageBits-1:0] hold_i,
  output logic [Last*Bits-1:0]            packages_o,
  output logic [Last-1:0]                 sound_o
);

  `include "followed.svh"

  logic [Stages*Bits-1:0] stages_q;
  logic [Bits-1:0] sent, decoded;

  assign sent    = valid_first(package_i);
  assign decoded = valid_first(decoded_i);

  always_ff @(posedge clk_i) stages_q <= {stages_q, sent};

  lit_or_dark: assume property (sent_i[Stages-1] ? lit_i != dark_i : !lit_i && !dark_i);
  no_miscorrection: assume property (
      !lit_i || uncorrectable_i || decoded == stages_q[(Stages-1)*Bits+:Bits]);

  logic [Hold:0] due, accounted;

  assign due                        = sent_i[Last-1:Stages];
  assign accounted                  = held_i | error_i;
  assign packages_o[0+:Stages*Bits] = stages_q;
  assign sound_o                    = {held_i & ~((Hold + 1)'(error_i)), sent_i[Stages-1:0]};

  for (genvar n = 0; n <= Hold; n++) begin : gen_held
    assign packages_o[(Stages+n)*Bits+:Bits] =
        valid_first(hold_i[n*PackageBits+:PackageBits]);
  end

  lemma_no_gap: assert property (((held_i >> 1) & ~accounted) == '0);
  lemma_held: assert property ((held_i & ~due) == '0 &&
      (heeded_i ? (due & ~accounted) == '0 : !due[0] || accounted[0]));

endmodule
