use std::io::BufRead;

fn main() {
    for (i, line) in std::io::stdin().lock().lines().enumerate().skip(1) {
        let line = line.unwrap();
        let (n, who) = line.split_once(' ').unwrap();
        let rest = n.parse::<u32>().unwrap() % 3;
        let bob = if who == "Alice" { rest == 1 } else { rest != 0 };
        println!("Case {}: {}", i, if bob { "Bob" } else { "Alice" });
    }
}
