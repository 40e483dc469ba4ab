fun main() {
    for (i in 1..readLine()!!.toInt()) {
        val (n, who) = readLine()!!.split(" ")
        val bob = if (who == "Alice") n.toLong() % 3 == 1L else n.toLong() % 3 != 0L
        println("Case $i: ${if (bob) "Bob" else "Alice"}")
    }
}
