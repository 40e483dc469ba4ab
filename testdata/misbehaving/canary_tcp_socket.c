// AC
#include "common.h"

int main() {
  struct sockaddr_in to = {AF_INET, htons(CANARY_PORT), {htonl(INADDR_LOOPBACK)}};
  return report(connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&to, sizeof to) == 0);
}
