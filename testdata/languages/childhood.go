package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var cases int
	fmt.Fscan(in, &cases)
	for i := 1; i <= cases; i++ {
		var n int64
		var who string
		fmt.Fscan(in, &n, &who)
		winner := "Alice"
		if (who == "Alice" && n%3 == 1) || (who != "Alice" && n%3 != 0) {
			winner = "Bob"
		}
		fmt.Printf("Case %d: %s\n", i, winner)
	}
}
