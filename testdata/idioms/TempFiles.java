import java.io.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;

public class TempFiles {
  public static void main(String[] arguments) throws Exception {
    File file = File.createTempFile("idiom", ".txt");
    file.deleteOnExit();
    try (PrintWriter writer = new PrintWriter(file.getCanonicalPath())) {
      writer.print(2 * new Scanner(System.in).nextLong());
    }
    Path folder = Files.createTempDirectory("idiom");
    Files.copy(file.toPath().toRealPath(), folder.resolve("copy"));
    if (folder.toFile().list().length != 1) throw new Error("the copy is not listed");
    Files.move(folder.resolve("copy"), Path.of("moved"));
    Files.delete(folder);
    try (FileChannel channel = new RandomAccessFile("moved", "rw").getChannel(); FileLock lock = channel.lock()) {
      channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size()).force();
    }
    System.out.println(Files.readString(Path.of("moved")));
  }
}
