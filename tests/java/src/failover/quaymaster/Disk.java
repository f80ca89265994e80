package quaymaster;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A replica's data folder, on a volume of its own, and the harm that can come to it. */
final class Disk implements AutoCloseable {
    private static final int MEGABYTES = 512;
    /** Past a segment's header, and among its first frames. */
    private static final int FIRST_FRAMES_FROM = 128;
    private static final int FIRST_FRAMES_TO = 2048;
    private static final int RIDDLE_STRIDE = 16 * 1024;

    final Path data;
    private final Volume volume;

    Disk(Path folder) throws IOException {
        volume = new Volume(folder, MEGABYTES);
        data = volume.root.resolve("data");
    }

    void cutPower() throws IOException {
        volume.cutPower();
    }

    void wipe() throws IOException {
        Shell.run(volume.root, "rm -r data; sync --file-system .");
    }

    Path newestSegment() throws IOException {
        List<Path> segments = segments();
        return segments.get(segments.size() - 1);
    }

    /** Flips one bit near the start of the newest segment. */
    void scratch(Random random) throws IOException {
        Shell.run(data, "rm -rf log.damaged");
        try (FileChannel file = FileChannel.open(newestSegment(), READ, WRITE)) {
            flip(file, random.nextInt(FIRST_FRAMES_FROM, FIRST_FRAMES_TO), random);
            file.force(false);
        }
    }

    /** Flips bits all through the log. Its node may be running, and reclaiming segments. */
    void riddle(Random random) throws IOException {
        Shell.run(data, "rm -rf log.damaged");
        for (Path segment : segments()) {
            try (FileChannel file = FileChannel.open(segment, READ, WRITE)) {
                for (long place = random.nextInt(RIDDLE_STRIDE); place < file.size(); place += RIDDLE_STRIDE) {
                    flip(file, place, random);
                }
                file.force(false);
            } catch (NoSuchFileException reclaimed) {
                continue;
            }
        }
    }

    boolean hasALogSetAside() {
        return Files.exists(data.resolve("log.damaged"));
    }

    @Override
    public void close() throws IOException {
        volume.close();
    }

    private List<Path> segments() throws IOException {
        try (Stream<Path> files = Files.list(data.resolve("log"))) {
            return files.filter(file -> file.toString().endsWith(".log")).sorted().toList();
        }
    }

    private static void flip(FileChannel file, long place, Random random) throws IOException {
        ByteBuffer one = ByteBuffer.allocate(1);
        file.read(one, place);
        one.put(0, (byte) (one.get(0) ^ 1 << random.nextInt(Byte.SIZE)));
        file.write(one.rewind(), place);
    }
}
