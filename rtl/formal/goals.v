// For techmap: gives each assertion and cover a wire, `goal`, that the solver tries to raise.
// In the first `PREMISES clocks an assertion is assumed instead, which makes an inductive step.

module \$assert (input A, input EN);
  wire [`PREMISES:0] clocks;
  assign clocks[0] = 1'b1;

  genvar n;
  for (n = 1; n <= `PREMISES; n = n + 1) begin : gen_premise
    (* init = 1'b0 *) wire passed;
    \$_FF_ i_passed (.D(clocks[n-1]), .Q(passed));
    assign clocks[n] = passed;
  end

  (* keep *) wire \_TECHMAP_REPLACE_.goal = EN && !A;
  \$assume i_premise (.A(A), .EN(EN && !clocks[`PREMISES]));
endmodule

module \$cover (input A, input EN);
  (* keep *) wire \_TECHMAP_REPLACE_.goal = EN && A;
endmodule
