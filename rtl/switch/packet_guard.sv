/// Follows the packet at the head of one VC queue, and keeps a corrupt context from wedging it.
///
/// In each clock the head either requests an output, or is dropped, or closes the packet before
/// it. An open packet whose queue is empty closes at the second `tick_i`, or when its link is down.
module packet_guard #(
  parameter int unsigned Ports = 3
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             tick_i,
  input  logic             link_down_i,
  // The head of the queue
  input  logic             valid_i,
  input  logic             first_i,
  input  logic             last_i,
  input  logic [Ports-1:0] route_i,            // one-hot, or zero for none
  output logic             pop_o,
  // To the outputs
  output logic [Ports-1:0] request_o,
  input  logic             granted_i,
  output logic [Ports-1:0] unlock_o,           // the packet that held this output's VC is closed
  // Defences
  output logic             orphan_o,
  output logic             bad_destination_o,
  output logic             closed_o
);

  logic open_d, open_q, stale_d, stale_q;
  logic [Ports-1:0] output_d, output_q, wanted;
  logic starved;

  assign starved           = open_q && !valid_i;
  assign orphan_o          = valid_i && !first_i && !open_q;
  assign bad_destination_o = valid_i && first_i && !open_q && route_i == '0;
  assign closed_o          = (valid_i && first_i && open_q) ||
                             (starved && (link_down_i || (tick_i && stale_q)));

  assign wanted    = open_q ? output_q : route_i;
  assign request_o = valid_i && first_i != open_q ? wanted : '0;
  assign unlock_o  = closed_o ? output_q : '0;
  assign pop_o     = granted_i || orphan_o || bad_destination_o;

  always_comb begin
    open_d   = open_q && !closed_o;
    stale_d  = stale_q || (starved && tick_i);
    output_d = wanted;
    if (granted_i) begin
      open_d  = !last_i;
      stale_d = 1'b0;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      open_q   <= 1'b0;
      stale_q  <= 1'b0;
      output_q <= '0;
    end else begin
      open_q   <= open_d;
      stale_q  <= stale_d;
      output_q <= output_d;
    end
  end

endmodule
