// A proof may follow only `Bits` of a package's bits. These put the context bits that it cannot do
// without at the low end, and the payload after them.

localparam int unsigned TopBit = star_pkg::PackageBits - 1;
localparam int unsigned VcLsb = star_pkg::ContextLsb + star_pkg::VcLsb;
localparam int unsigned ValidBit = star_pkg::ContextLsb + star_pkg::ValidBit;
localparam int unsigned LastBit = star_pkg::ContextLsb + star_pkg::LastBit;

function automatic logic [Bits-1:0] valid_first(input logic [TopBit:0] all);
  valid_first = {all[TopBit:ValidBit+1], all[ValidBit-1:0], all[ValidBit]};
endfunction

function automatic logic [Bits-1:0] vc_first(input logic [TopBit:0] all);
  vc_first = {all[TopBit:LastBit+1], all[VcLsb-1:0], all[LastBit:VcLsb]};
endfunction
