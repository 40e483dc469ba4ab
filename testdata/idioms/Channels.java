import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class Channels {
  public static void main(String[] arguments) throws Exception {
    ByteBuffer buffer = ByteBuffer.allocate(64);
    new FileInputStream(FileDescriptor.in).getChannel().read(buffer);
    long n = Long.parseLong(new String(buffer.array()).trim());
    Selector.open().close();
    new java.security.SecureRandom().nextInt();
    java.time.LocalDateTime.now();
    java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    FutureTask<Long> task = new FutureTask<>(() -> LongStream.of(n, n).parallel().sum());
    new Thread(null, task, "deep", 1 << 28).start();
    System.out.printf("%d%n", task.get());
  }
}
