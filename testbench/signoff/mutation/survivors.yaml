# Why mutants are not caught. One that is `equivalent` changes no output, for any input that keeps
# to the top module's contract. One that is `missed` counts against the score.
# The reasons are arguments, model-labelled; none is a machine's proof.

- reason: With every place ahead or with none, the lowest request wins, and only a grant changes that.
  equivalent:
    - "round_robin ahead_q: '1 => '0"

- reason: An interval's bounds are not used until it is enabled, which writes them.
  equivalent:
    - "routing_table first_q: '0 => '1"
    - "routing_table first_q: '0 => left out"
    - "routing_table last_q: '0 => '1"
    - "routing_table last_q: '0 => left out"

- reason: The head's tag is not used until the head is valid, and is written as it becomes so.
  equivalent:
    - "vc_queue head_tag_q: '0 => '1"
    - "vc_queue head_tag_q: '0 => left out"

- reason: The output is used only while a packet is open, and is written by the grant that opens it.
  equivalent:
    - "packet_guard output_q: '0 => '1"
    - "packet_guard output_q: '0 => left out"

- reason: The place at `write_q` is always free, and is written again by the push that takes it.
  equivalent:
    - "vc_queue if: push_i => 1'b1"

- reason: The package read is used only in the clock after a pop, which needs a valid head.
  equivalent:
    - "vc_queue if: head_valid_q => 1'b1"

- reason: A packet that is not starved becomes so only through a grant, which clears the mark.
  equivalent:
    - "packet_guard stale_d: starved && tick_i => tick_i"

- reason: Only a selector that awaits a marker reads it, and none does in the first clock.
  equivalent:
    - "edc_pipe lost_q: 1'b0 => 1'b1"

- reason: What was read is used only in the clock after `stored_d`.
  equivalent:
    - "resend_queue if: stored_d => 1'b1"

- reason: That state's code is zero.
  equivalent:
    - "incoming_selector state_d: Accepting => '0"

- reason: The age matters only in states whose entry sets it.
  equivalent:
    - "incoming_selector age_q: '0 => '1"

- reason: A tick acts only on an open packet, and none is open in the first clock.
  equivalent:
    - "switch_timers tick_q: 1'b1 => 1'b0"

- reason: "`awaited_q` counts only with `waited_q`, which is set by the tick that writes both."
  equivalent:
    - "resend_queue awaited_q: '0 => '1"
    - "resend_queue awaited_q: '0 => left out"

- reason: >-
    The first link word comes in clock 3 at the earliest. None before it is bad, so the history
    has filled with ones by then.
  equivalent:
    - "incoming_selector good_words_q: '1 => '0"

- reason: In the first clock `ack_q` is zero, and so is the oldest number of an empty queue.
  equivalent:
    - "channel_core ack_valid_q: 1'b0 => 1'b1"
    - "channel_core ack_valid_q: 1'b0 => left out"

- reason: >-
    It shows only if the first acknowledgement since one check for silence takes effect in the very
    clock of the next, thousands of clocks later. No plot ends a silence there.
  missed:
    - "resend_queue silent_o: tick_i && waited_q && oldest_q == awaited_q => tick_i && waited_q"

- reason: >-
    It shows only if all 1,024 places are in use, which needs one of the longest fibers, and the
    oldest package is then replayed. That is left to chance.
  missed:
    - "resend_queue if: log_i => 1'b1"
