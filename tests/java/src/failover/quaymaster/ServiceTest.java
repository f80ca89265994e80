package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class ServiceTest {
    private static final long MILLI = 1_000_000;

    private final Service service = new Service();

    @Test
    void nodesMayTakeTurnsAndEachMayHaveManyConnections() {
        service.connected("a", 0).answered(10);
        service.connected("a", 5).answered(9);
        service.connected("b", 11).answered(20);
        service.connected("a", 21).answered(30);
        assertEquals(List.of(), service.violations());
    }

    @Test
    void aDeposedLeaderMustNotAnswerOnAnOldConnection() {
        Service.Span old = service.connected("a", 0);
        service.connected("b", 10 * MILLI);
        assertEquals(List.of(), service.violations());
        old.answered(13 * MILLI);
        assertEquals(List.of("two leaders: a answered a call made 3 ms after b had answered one"),
                service.violations());
    }

    @Test
    void aDeposedLeaderMustNotAcceptANewConnection() {
        service.connected("b", 10).answered(20);
        service.connected("a", 15);
        assertEquals(1, service.violations().size());
    }
}
