/// Says whether a number lies from `first_i` to `last_i`, round the wrap if need be. Combinational.
/// Three comparisons side by side are quicker than one after a subtraction.
module count_range (
  input  star_pkg::count_t first_i,
  input  star_pkg::count_t last_i,
  input  star_pkg::count_t number_i,
  output logic             within_o
);

  logic above, below;

  assign above    = number_i >= first_i;
  assign below    = number_i <= last_i;
  assign within_o = last_i < first_i ? above || below : above && below;

endmodule
