const char* winner(int n) {
  if (n % 2 == 1) return n >= 7 ? "Panda" : "Draw";
  return n >= 16 ? "Sheep" : "Draw";
}
