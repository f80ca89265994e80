package quaymaster;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An ext4 file system in a file, on a loop device. */
final class Volume implements AutoCloseable {
    /** The long commit interval keeps the kernel from writing what nobody has synced. */
    private static final String MOUNT = "mount -o loop,commit=600 image mounted";

    final Path root;
    private final Path folder;

    /** Skips the test where the machine cannot mount. */
    Volume(Path folder, int megabytes) throws IOException {
        this.folder = folder;
        root = Files.createDirectory(folder.resolve("mounted"));
        String failure = Shell.attempt(folder, "truncate -s " + megabytes + "M image"
                + " && mkfs.ext4 -q -b 4096 -m 0 -E lazy_itable_init=0,lazy_journal_init=0 image && " + MOUNT);
        assumeTrue(failure.isEmpty(), () -> "skipped, because this machine cannot mount an ext4 image: " + failure);
    }

    /** Nothing may be using it. The image has only what reached the device, so its copy lacks the page cache. */
    void cutPower() throws IOException {
        Shell.run(folder, "cp --sparse=always image cut && umount mounted && mv cut image && " + MOUNT);
    }

    /** Returns the file that took all the room. */
    Path fill() {
        Path filler = root.resolve("filler");
        assertThrows(IOException.class, () -> {
            try (FileOutputStream out = new FileOutputStream(filler.toFile())) {
                for (byte[] block = new byte[1 << 20]; ; ) {
                    out.write(block);
                }
            }
        });
        return filler;
    }

    @Override
    public void close() throws IOException {
        Shell.run(folder, "umount mounted");
    }
}
