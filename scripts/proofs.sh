# shellcheck shell=bash
# What scripts/prove proves, and the faults that it plants. The tests run the `quick` lines.
#
#   proof TIER NAME CLOCKS [PARAMETER=VALUE...]   CLOCKS is how many the inductive step assumes
#   fault TIER PROPERTY FILE RIGHT WRONG          planted at the size of the proof above it

proof quick secded 0
fault quick corrects_singles secded/secded_decoder.sv \
  '^ blamed[DataBits-1:0]' "^ {1'b0, blamed[DataBits-2:0]}"
fault full reports_singles secded/message_decoder.sv '|corrected &&' '^corrected &&'
fault full flags_doubles secded/secded_decoder.sv '= |syndrome_o &&' '= |syndrome_o[5:1] &&'
fault full no_false_flag secded/secded_decoder.sv '= |blamed;' '= |blamed || &word_i[31:0];'

proof quick frame 2
fault quick same_package channel/fiber_receiver.sv 'TrainingBits+b/3' 'TrainingBits+b/4'
fault full same_word channel/omb.sv "{3'b000, word_i}" "{4'b0000, word_i[27:0]}"

proof quick switch 1 Vcs=2 Depth=4 Bits=12
fault full no_drop switch/vc_queue.sv 'behind_q == credits_i' "behind_q == credits_i - 1'b1"
fault full no_duplicate switch/packet_guard.sv '= granted_i ||' '= (granted_i && !first_i) ||'
fault full right_output switch/route_lookup.sv '<= lasts_i' '< lasts_i'
fault full intact_in_order switch/vc_queue.sv 'if (head_valid_q) package_o' 'if (!push_i) package_o'
fault full no_interleaving switch/switch_output.sv '&& locked_q);' '&& locked_q && p > 0);'
fault full within_credit switch/credit_gate.sv "CountBits'(credits_i - 1'b1)" credits_i
fault full true_reports switch/credit_reporter.sv 'if (freed_i[v])' 'if (|freed_i)'
fault full never_idles switch/switch_output.sv '!(|(turn & last))' "1'b1"
fault full keeps_its_turn switch/weighted_round_robin.sv 'left_q == 1' 'left_q <= 2'
fault quick no_starvation switch/switch_output.sv '.served_i (vc_grant[v])' ".served_i (1'b0)"

proof quick resend 1 Depth=4 Flight=1 Bits=36
fault full no_duplicate channel/incoming_selector.sv ' && own.attempt == attempt_q' ''
fault full no_loss channel/resend_queue.sv 'gone_out[1] ? rewind_number_i : oldest_q' next_q
fault full keeps_delivering channel/resend_queue.sv 'following != end_d' 'following != end_q'
fault quick intact_in_order channel/resend_queue.sv 'stored_q ? read_q : logged_q' read_q

proof full switch 1 Vcs=2 Depth=4
proof full switch 1 Bits=10
proof full resend 1 Depth=16 Flight=1 OnChip=1
proof full resend 1 Depth=32 Flight=10 Bits=36
