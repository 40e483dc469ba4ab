main :: IO ()
main = interact (unlines . zipWith answer [1 :: Int ..] . map words . tail . lines)
  where
    answer i [n, who] = "Case " ++ show i ++ ": " ++ (if bob (read n `mod` 3 :: Integer) who then "Bob" else "Alice")
    bob rest who = if who == "Alice" then rest == 1 else rest /= 0
