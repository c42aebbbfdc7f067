# Calls the extension on one case, and prints what it wrote even if it raises.
require "sums"

$stdout.sync = true
from = Array.new(300) { |i| i }
to = "\0".b * 300
# Adding one of these empties the rest of the array.
shrinking = Object.new
shrinking.define_singleton_method(:coerce) { |other| from.pop(100) && [other, 0] }

case ARGV[0]
when "float" then from[150] = 0.5
when "big" then from[150, 2] = [2**62 - 1, -2**62]
when "string" then from[150] = "x"
when "shrinks" then from[150] = shrinking
end
begin
  p running_sums(to, from, 1)
ensure
  puts "#{to.count("^\0")} written, digest #{to.bytes.inject { |h, x| (h * 31 + x) % 1_000_003 }}"
end
