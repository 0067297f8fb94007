# Respells the RTL for Icarus Verilog 11, which takes no unsigned parameter, and no type from a
# package whose width is a parameter. The logic stays as it is. Later versions need none of this.
#
#   sed -E -f icarus11.sed $(cat files.f) > all.sv

s/\b(parameter|localparam)( +int) unsigned\b/\1\2/

# The package's constants and types become global, with a prefix.
s/\bstar_pkg::/star_/g
/^package star_pkg;/,/^endpackage/ {
  s,//.*,,
  s/\b([A-Z][A-Za-z0-9]*|[a-z_]+_t)\b/star_\1/g
  s/^(end)?package.*//
}
