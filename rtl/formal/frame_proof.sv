/// An OMB and an EDC pipe, joined by sound fibers. For any key, and on two, three or four fibers,
/// the pipe decodes the package and the link word that the OMB was given. resend_proof leaves out
/// the logic between those two points.
module frame_proof (
  input logic                 clk_i,
  input logic                 rst_ni,
  input star_pkg::frame_t     key_i,
  input star_pkg::package_t   package_i,
  input star_pkg::link_word_t word_i,
  input star_pkg::extra_t     extra_i
);

  star_pkg::wires_t fibers;
  star_pkg::fibers_t light;
  star_pkg::frame_t key_q;
  star_pkg::package_t sent_q, due_q;
  star_pkg::link_word_t word, sent_word_q, due_word_q;
  star_pkg::pipe_flags_t flags;
  logic [1:0] running_q;

  omb i_omb (
    .clk_i,
    .rst_ni,
    .on_chip_i (1'b0),
    .sending_i (1'b1),
    .key_i,
    .occupied_i(1'b1),
    .package_i,
    .word_i,
    .extra_i,
    .report_i  ({star_pkg::LinkMessageBits{1'b0}}),
    .fibers_o  (fibers),
    .light_o   (light)
  );

  edc_pipe i_pipe (
    .clk_i,
    .rst_ni,
    .on_chip_i      (1'b0),
    .receiving_i    (running_q[0]),
    .key_i          (key_q),
    .fibers_i       (fibers),
    .light_i        (light),
    .flags_o        (flags),
    .package_o      (),
    .link_message_o (),
    .word_o         (word),
    .trained_o      (),
    .corrected_o    (),
    .uncorrectable_o()
  );

  (* hierconn *) star_pkg::package_t \i_pipe.decoded ;
  (* hierconn *) logic \i_pipe.lit , \i_pipe.dark , \i_pipe.corrected , \i_pipe.uncorrectable ;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) running_q <= '0;
    else running_q <= {running_q[0], 1'b1};
  end

  always_ff @(posedge clk_i) begin
    key_q                     <= key_i;
    {due_q, sent_q}           <= {sent_q, package_i};
    {due_word_q, sent_word_q} <= {sent_word_q, word_i};
  end

  starts_in_reset: assume property (!$initstate || !rst_ni);

  same_package: assert property (!running_q[1] || \i_pipe.decoded == due_q);
  same_word: assert property (!running_q[1] || (flags.word_good && word == due_word_q));
  no_false_error: assert property (\i_pipe.lit == running_q[1] && !\i_pipe.dark &&
      !(\i_pipe.lit && (\i_pipe.corrected || \i_pipe.uncorrectable )));

  on_three_fibers: cover property (running_q[1] && light == 4'b0111 && due_q != '0);

endmodule
