package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import quaymaster.History.Outcome;
import quaymaster.History.Sent;
import quaymaster.History.Unit;

class HistoryTest {
    private final History history = new History();

    private List<String> verdict(Sent... queued) {
        return history.violations(List.of(queued)).stream().map(text -> text.split(":")[0]).toList();
    }

    @Test
    void eachBrokenPromiseIsNamed() {
        Sent first = new Sent("A", 0, 0, 1);
        Sent second = new Sent("A", 0, 0, 2);
        Sent backedOut = new Sent("A", 0, 0, 3);
        Sent unknown = new Sent("B", 0, 0, 4);
        history.add(new Unit(List.of(first, second), List.of(), Outcome.COMMITTED));
        history.add(new Unit(List.of(backedOut), List.of(first), Outcome.BACKED_OUT));
        history.add(new Unit(List.of(unknown), List.of(first), Outcome.UNKNOWN));
        assertEquals(List.of(), verdict(first, second));
        assertEquals(List.of(), verdict(second, unknown));
        assertEquals(List.of("lost"), verdict(second));
        assertEquals(List.of("doubled"), verdict(first, second, unknown));
        assertEquals(List.of("never committed"), verdict(first, second, backedOut));
        assertEquals(List.of("out of order"), verdict(second, first));
    }

    @Test
    void anUnknownUnitIsWholeOrAbsent() {
        Sent got = new Sent("A", 0, 0, 1);
        Sent onA = new Sent("A", 0, 1, 1);
        Sent onB = new Sent("B", 0, 1, 1);
        history.add(new Unit(List.of(got), List.of(), Outcome.COMMITTED));
        history.add(new Unit(List.of(onA, onB), List.of(got), Outcome.UNKNOWN));
        assertEquals(List.of(), verdict(got));
        assertEquals(List.of(), verdict(onA, onB));
        assertEquals(List.of("lost"), verdict(onA));
        assertEquals(List.of("lost"), verdict());
        assertEquals(List.of("doubled"), verdict(got, onA, onB));
    }

    @Test
    void aMessageThatTwoCommittedUnitsGotIsDoubled() {
        Sent sent = new Sent("A", 0, 0, 1);
        history.add(new Unit(List.of(sent), List.of(), Outcome.COMMITTED));
        history.add(new Unit(List.of(), List.of(sent), Outcome.COMMITTED));
        assertEquals(List.of(), verdict());
        history.add(new Unit(List.of(), List.of(sent), Outcome.COMMITTED));
        assertEquals(List.of("doubled"), verdict());
    }

    @Test
    void whatWasDeliveredMustHaveBeenCommittedEvenIfItsGetWasNot() {
        Sent unknown = new Sent("A", 0, 0, 1);
        Sent backedOut = new Sent("A", 0, 0, 2);
        history.add(new Unit(List.of(unknown), List.of(), Outcome.UNKNOWN));
        history.add(new Unit(List.of(), List.of(unknown), Outcome.BACKED_OUT));
        assertEquals(List.of("lost"), verdict());
        history.add(new Unit(List.of(backedOut), List.of(), Outcome.BACKED_OUT));
        history.add(new Unit(List.of(), List.of(backedOut), Outcome.BACKED_OUT));
        assertEquals(List.of("never committed"), verdict(unknown));
    }
}
