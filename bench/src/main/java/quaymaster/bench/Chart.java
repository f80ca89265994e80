package quaymaster.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Groups of bars in one SVG file. Each group has its own scale, which starts at zero. */
final class Chart {
    private static final int WIDTH = 720;
    private static final int MARGIN = 12;
    private static final int BARS_AT = 220;
    private static final int LONGEST_BAR = 430;
    private static final int LINE = 20;

    private final StringBuilder shapes = new StringBuilder();
    private int bottom;

    void group(String title, Map<Contender, Double> values) {
        bottom += LINE + MARGIN;
        add("<text x='%d' y='%d' font-weight='bold'>%s</text>", MARGIN, bottom, title);
        double most = Collections.max(values.values());
        values.forEach((contender, value) -> {
            bottom += LINE;
            long length = Math.round(LONGEST_BAR * value / most);
            add("<text x='%d' y='%d'>%s</text>", MARGIN, bottom, contender.title);
            add("<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>", BARS_AT, bottom - 12, length,
                    contender.colour);
            add("<text x='%d' y='%d'>%,.0f</text>", BARS_AT + length + 6, bottom, value);
        });
    }

    void write(Path file) throws IOException {
        Files.writeString(file, """
                <svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' font-family='sans-serif' font-size='13'>
                <rect width='100%%' height='100%%' fill='white'/>
                %s</svg>
                """.formatted(WIDTH, bottom + LINE, shapes));
    }

    private void add(String format, Object... values) {
        shapes.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
