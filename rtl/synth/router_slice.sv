/// A bundle's end with one plane of the switch behind it, for measuring the paths between them.
///
/// Port 0 of the plane meets the last data channel, which is furthest from the spare. The bundle's
/// fibers are looped back, as an on-chip link would join two ends with no register between them.
/// scripts/synth makes an input of every port that is left open here, and keeps every register.
module router_slice (
  input logic clk_i,
  input logic rst_ni
);

  localparam int unsigned Ports = 3;
  localparam int unsigned Channels = 18;
  localparam int unsigned Physicals = Channels + 2;
  localparam int unsigned Joined = 15;
  localparam int unsigned PackageBits = star_pkg::PackageBits;
  localparam int unsigned VcBits = star_pkg::VcBits;
  localparam int unsigned CountBits = star_pkg::CountBits;

  logic [Physicals*star_pkg::Fibers*star_pkg::FiberBits-1:0] fibers;
  logic [Physicals*star_pkg::Fibers-1:0] light;

  logic [Channels-1:0] tx_valid, tx_ready, tx_down, tx_credit_valid, tx_credit_settled;
  logic [Channels-1:0] rx_valid, rx_down, rx_credit_empty;
  logic [Channels*PackageBits-1:0] tx_package, rx_package;
  logic [Channels*VcBits-1:0] tx_credit_vc, rx_credit_vc;
  logic [Channels*CountBits-1:0] tx_credit_count, rx_credit_count;

  logic [Ports-1:0] out_valid, out_ready, out_down, out_credit_valid, out_credit_settled;
  logic [Ports-1:0] in_valid, in_down, in_credit_empty;
  logic [Ports*PackageBits-1:0] out_package, in_package;
  logic [Ports*VcBits-1:0] out_credit_vc, in_credit_vc;
  logic [Ports*CountBits-1:0] out_credit_count, in_credit_count;

  assign tx_valid[Joined]                             = out_valid[0];
  assign tx_package[Joined*PackageBits+:PackageBits]  = out_package[0+:PackageBits];
  assign out_ready[0]                                 = tx_ready[Joined];
  assign out_down[0]                                  = tx_down[Joined];
  assign out_credit_valid[0]                          = tx_credit_valid[Joined];
  assign out_credit_vc[0+:VcBits]                     = tx_credit_vc[Joined*VcBits+:VcBits];
  assign out_credit_count[0+:CountBits]               = tx_credit_count[Joined*CountBits+:CountBits];
  assign out_credit_settled[0]                        = tx_credit_settled[Joined];
  assign in_valid[0]                                  = rx_valid[Joined];
  assign in_package[0+:PackageBits]                   = rx_package[Joined*PackageBits+:PackageBits];
  assign in_down[0]                                   = rx_down[Joined];
  assign rx_credit_vc[Joined*VcBits+:VcBits]          = in_credit_vc[0+:VcBits];
  assign rx_credit_count[Joined*CountBits+:CountBits] = in_credit_count[0+:CountBits];
  assign rx_credit_empty[Joined]                      = in_credit_empty[0];

  bundle_end i_bundle (
    .clk_i,
    .rst_ni,
    .tx_valid_i         (tx_valid),
    .tx_package_i       (tx_package),
    .tx_ready_o         (tx_ready),
    .tx_down_o          (tx_down),
    .tx_credit_valid_o  (tx_credit_valid),
    .tx_credit_vc_o     (tx_credit_vc),
    .tx_credit_count_o  (tx_credit_count),
    .tx_credit_settled_o(tx_credit_settled),
    .rx_valid_o         (rx_valid),
    .rx_package_o       (rx_package),
    .rx_down_o          (rx_down),
    .rx_credit_vc_i     (rx_credit_vc),
    .rx_credit_count_i  (rx_credit_count),
    .rx_credit_empty_i  (rx_credit_empty),
    .fibers_o           (fibers),
    .light_o            (light),
    .fibers_i           (fibers),
    .light_i            (light)
  );

  bundle_switch #(
    .Planes(1),
    .Ports (Ports)
  ) i_switch (
    .clk_i,
    .rst_ni,
    .in_down_i           (in_down),
    .in_valid_i          (in_valid),
    .in_package_i        (in_package),
    .in_credit_vc_o      (in_credit_vc),
    .in_credit_count_o   (in_credit_count),
    .in_credit_empty_o   (in_credit_empty),
    .out_down_i          (out_down),
    .out_ready_i         (out_ready),
    .out_valid_o         (out_valid),
    .out_package_o       (out_package),
    .out_credit_valid_i  (out_credit_valid),
    .out_credit_vc_i     (out_credit_vc),
    .out_credit_count_i  (out_credit_count),
    .out_credit_settled_i(out_credit_settled)
  );

endmodule
