// RTE: the sandbox refused socket
#include "common.h"

int main() {
  return socket(AF_INET, SOCK_STREAM, 0) < 0;
}
