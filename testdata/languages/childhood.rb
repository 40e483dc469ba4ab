1.upto(gets.to_i) do |i|
  n, who = gets.split
  bob = who == "Alice" ? n.to_i % 3 == 1 : n.to_i % 3 != 0
  puts "Case #{i}: #{bob ? "Bob" : "Alice"}"
end
