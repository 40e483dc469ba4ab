// CE
#include "common.h"
template <class, int>
struct Tag;
template <int N, class T>
struct Tree : Tree<N - 1, Tag<T, 0>>, Tree<N - 1, Tag<T, 1>> {};
template <class T>
struct Tree<0, T> {};

int main() {
  return sizeof(Tree<40, int>);
}
