// AC
#include "common.h"

int main() {
  struct sockaddr_un to = {AF_UNIX, CANARY_FOLDER "/open/socket"};
  return report(connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr*)&to, sizeof to) == 0);
}
