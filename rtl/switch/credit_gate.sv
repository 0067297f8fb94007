/// Says whether one VC of an output has a credit. `open_o` is a register.
///
/// Both counts are cumulative. `settled_i` means that the far queue is empty and that all sent
/// before this clock has reached it: the counts are then made equal, which mends any that a
/// miscorrected VC has put out. A surplus shuts the gate until then.
module credit_gate (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  star_pkg::count_t credits_i,  // at least 1
  input  logic             spend_i,
  input  logic             report_i,
  input  star_pkg::count_t count_i,
  input  logic             settled_i,
  output logic             open_o
);

  localparam int unsigned CountBits = star_pkg::CountBits;

  star_pkg::count_t spent_d, spent_q, returned_d, returned_q, in_use;
  logic open_d, open_q, settle;

  assign returned_d = report_i ? count_i : returned_q;
  assign settle     = report_i && settled_i;
  assign in_use     = spent_q - returned_d;
  assign open_o     = open_q;

  // Spending comes late in the clock, so it only chooses among values that are ready.
  always_comb begin
    spent_d = settle ? count_i : spent_q;
    open_d  = settle || in_use < credits_i;
    if (spend_i) begin
      spent_d = spent_q + 1'b1;
      open_d  = in_use < CountBits'(credits_i - 1'b1) || &in_use;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      spent_q    <= '0;
      returned_q <= '0;
      open_q     <= 1'b1;
    end else begin
      spent_q    <= spent_d;
      returned_q <= returned_d;
      open_q     <= open_d;
    end
  end

endmodule
