let () =
  for i = 1 to Scanf.scanf " %d" (fun cases -> cases) do
    let bob = Scanf.scanf " %d %s" (fun n who -> if who = "Alice" then n mod 3 = 1 else n mod 3 <> 0) in
    Printf.printf "Case %d: %s\n" i (if bob then "Bob" else "Alice")
  done
