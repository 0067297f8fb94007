/// Why resend_proof's properties hold. Nothing here is assumed.
///
/// It keeps a history of the sender: stage k is what the sender was doing k clocks ago, and so
/// describes what is now that far along the line. Stage `Last` reaches the incoming selector.
/// The lag of an attempt is how many the receiver has begun since.
module resend_lemmas #(
  parameter  int unsigned Bits       = 165,
  parameter  int unsigned Last       = 3,
  parameter  int unsigned Places     = 2,
  localparam int unsigned CountBits  = star_pkg::CountBits,
  localparam int unsigned ReportBits = star_pkg::LinkMessageBits
) (
  input  logic                         clk_i,
  input  logic                         rst_ni,
  input  logic                         alive_i,
  // The sender
  input  logic                         sending_i,
  input  logic                         takes_i,
  input  logic                         marks_i,
  input  logic                         yields_i,
  input  logic                         on_spare_i,
  input  logic [7:0]                   served_i,
  input  star_pkg::count_t             next_i,
  // The receiver
  input  logic                         listening_i,
  input  logic                         from_spare_i,
  input  logic [7:0]                   attempt_i,
  input  logic [7:0]                   most_lag_i,
  input  star_pkg::count_t             expected_i,
  // What is under way: stages 1 to `Last` of the channel's own line, then of the spare
  input  logic [2*Last*Bits-1:0]       packages_i,
  input  logic [2*Last-1:0]            sound_i,
  input  logic [Places*ReportBits-1:0] reports_i,
  // From resend_proof
  input  star_pkg::count_t             watched_i,
  input  logic [Bits-1:0]              record_i,
  input  logic [$clog2(Last+2)-1:0]    quiet_i,
  input  logic [$clog2(Last+2)-1:0]    overdue_i,
  output logic [Last:0]                sent_o
);

  logic [Last:0] takes, marks, yields, on_spare;
  logic [(Last+1)*8-1:0] attempts;
  logic [(Last+1)*CountBits-1:0] numbers;
  logic [Last-1:0] sent_q, takes_q, marks_q, yields_q, on_spare_q;
  logic [Last*8-1:0] attempts_q;
  logic [Last*CountBits-1:0] numbers_q;

  assign sent_o   = {sent_q, sending_i};
  assign takes    = {takes_q, takes_i};
  assign marks    = {marks_q, marks_i};
  assign yields   = {yields_q, yields_i};
  assign on_spare = {on_spare_q, on_spare_i};
  assign attempts = {attempts_q, served_i};
  assign numbers  = {numbers_q, next_i};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {sent_q, takes_q, marks_q, yields_q, on_spare_q, attempts_q, numbers_q} <= '0;
    end else begin
      sent_q     <= sent_o;
      takes_q    <= takes;
      marks_q    <= marks;
      yields_q   <= yields;
      on_spare_q <= on_spare;
      attempts_q <= attempts;
      numbers_q  <= numbers;
    end
  end

  logic [Last:0] lawful, follows, near_next, nearing;
  logic [2*Last-1:0] truthful;

  for (genvar k = 0; k <= Last; k++) begin : gen_stage
    logic [7:0] attempt, lag;
    star_pkg::count_t number, since;

    assign attempt = attempts[k*8+:8];
    assign lag     = attempt_i - attempt;
    assign number  = numbers[k*CountBits+:CountBits];
    assign since   = next_i - number;

    assign lawful[k] = lag <= most_lag_i && (lag != '0 || on_spare[k] == from_spare_i) &&
        (!marks[k] || (sent_o[k] && !listening_i && number == expected_i)) &&
        (!takes[k] || (sent_o[k] && !marks[k] && !yields[k]));

    assign nearing[k] = overdue_i <= k || number != expected_i;

    if (k == 0) begin : gen_now
      assign {follows[k], near_next[k]} = '1;
    end else begin : gen_past
      logic [7:0] later_lag;
      logic carries_on;

      assign later_lag  = attempt_i - attempts[(k-1)*8+:8];
      assign carries_on = numbers[(k-1)*CountBits+:CountBits] == CountBits'(number + takes[k]) &&
          on_spare[k-1] == on_spare[k] && marks[k-1] == (marks[k] && yields[k]);
      assign follows[k] = later_lag == lag ? carries_on : later_lag < lag && marks[k-1];
      assign near_next[k] =
          attempt != served_i || (since >= takes[k] && since <= (quiet_i >= k ? 0 : k));

      for (genvar spare = 0; spare < 2; spare++) begin : gen_line
        localparam int unsigned Place = spare * Last + k - 1;

        logic [Bits-1:0] arrival, fields;
        logic [1:0] kind;
        logic used, numbered, marker, is_package, is_message;

        assign arrival  = packages_i[Place*Bits+:Bits];
        assign fields   = arrival >> 1;
        assign kind     = fields[star_pkg::KindLsb+:2];
        assign used     = on_spare[k] == spare;
        assign numbered = fields[CountBits-1:0] == number;
        assign marker   = marks[k] && !yields[k] && fields[star_pkg::AttemptLsb+:8] == attempt;

        assign is_package = arrival[0] && (lag != '0 || number != watched_i || arrival == record_i);
        assign is_message = !arrival[0] && (kind == star_pkg::KindMarker ?
            used && numbered && marker :
            kind != star_pkg::KindIdle || !used || numbered);
        assign truthful[Place] = !sound_i[Place] || (used && takes[k] ? is_package : is_message);
      end
    end
  end

  logic [Places-1:0] reported, valid;
  logic [Places*8-1:0] lags;

  for (genvar n = 0; n < Places; n++) begin : gen_report
    localparam int unsigned Newer = n == 0 ? 0 : n - 1;

    logic spare;
    logic [11:0] unused;
    logic [7:0] attempt, lag;
    star_pkg::count_t number;

    assign {valid[n], spare, unused, attempt, number} = reports_i[n*ReportBits+:ReportBits];

    assign lag          = attempt_i - attempt;
    assign lags[n*8+:8] = lag;
    assign reported[n]  = !valid[n] || (valid[Newer] &&
        lags[Newer*8+:8] <= lag && lag <= 8'(attempt_i - served_i) &&
        (attempt == served_i || number == expected_i) && (lag != '0 || spare == from_spare_i));
  end

  lemma_sent: assert property (((sent_o >> 1) & ~sent_o) == '0);
  lemma_lawful: assert property (!alive_i || &lawful);
  lemma_follows: assert property (!alive_i || &follows);
  lemma_near_next: assert property (!alive_i || &near_next);
  lemma_nearing: assert property (!alive_i || !listening_i || &nearing);
  lemma_truthful: assert property (!alive_i || &truthful);
  lemma_reported: assert property (!alive_i || &reported);
  lemma_in_step: assert property (!alive_i || !listening_i ||
      (attempts[Last*8+:8] == attempt_i && numbers[Last*CountBits+:CountBits] == expected_i));

endmodule
