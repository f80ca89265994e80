package quaymaster;

import static com.ibm.mq.constants.CMQC.*;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.ibm.mq.MQMessage;
import com.ibm.mq.MQQueue;
import com.ibm.mq.jakarta.jms.MQXAConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a data folder that each released format wrote. `tests/formats/README.md` lists what they hold. */
class StoredFormatTest extends Fixture {
    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void everythingIsStillThere(String version) throws Exception {
        server.close();
        Path log = folder.resolve("QM1/log");
        try (Stream<Path> segments = Files.list(log)) {
            segments.forEach(segment -> assertTrue(segment.toFile().delete()));
        }
        Path stored = Path.of(System.getProperty("quaymaster.formats"), version, "000000000001.log");
        Files.copy(stored, log.resolve(stored.getFileName()));
        killAndRestart();
        checkDefinitions();
        checkMessages();
        checkPublications();
        checkBranches();
    }

    private void checkDefinitions() throws Exception {
        String shown = server.mqsc("DISPLAY QLOCAL(OLD)", "DISPLAY QALIAS(OLD.ALIAS)", "DISPLAY NAMELIST(OLD)",
                "DISPLAY PROCESS(OLD)", "DISPLAY TOPIC(OLD)", "DISPLAY CHANNEL(OLD)", "DISPLAY LISTENER(OLD)",
                "DISPLAY CHLAUTH(OLD)", "DISPLAY AUTHREC PROFILE(OLD) OBJTYPE(QUEUE)");
        for (String expected : List.of("DESCR(größe)", "MAXDEPTH(77)", "TARGET(OLD)", "NAMES(A,B)", "APPLICID(run)",
                "PUBMSGID(KEEP)", "COMPMSG(ZLIBFAST,RLE)", "PORT(1999)", "USERLIST(one,two)", "AUTHLIST(GET,PUT)")) {
            assertTrue(shown.contains(expected), expected + " in " + shown);
        }
    }

    private void checkMessages() throws Exception {
        MQQueue queue = open("OLD.ALIAS");
        MQMessage first = get(queue, 0);
        assertEquals(List.of("urgent", 7, 1, "red", "REPLIES"), List.of(textOf(first), first.priority,
                first.backoutCount, first.getStringProperty("colour"), first.replyToQueueName.trim()));
        assertArrayEquals(id("order"), first.correlationId);
        assertEquals(List.of("one", "two"), drain(queue, MQGMO_LOGICAL_ORDER | MQGMO_ALL_MSGS_AVAILABLE));
    }

    private void checkPublications() throws Exception {
        MQMessage copy = get(manager.accessTopic("", "", MQSO_RESUME | MQSO_MANAGED, null, "OLD"), 0);
        assertEquals(List.of("news", 3, "mine"),
                List.of(textOf(copy), copy.priority, copy.getStringProperty("mqps.Sud")));
        assertHolds(manager.accessTopic("#", "OLD", MQTOPIC_OPEN_AS_SUBSCRIPTION, MQSO_CREATE | MQSO_MANAGED), "news");
    }

    private void checkBranches() throws Exception {
        XAResource resource = closeLater(aim(new MQXAConnectionFactory(), server.port()).createXAContext())
                .getXAResource();
        Xid[] branches = resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
        Arrays.sort(branches, Comparator.comparingInt(Xid::getFormatId));
        assertEquals(2, branches.length);
        assertHolds(open(Q1));
        resource.commit(branches[0], false);
        assertHolds(open(Q2), "money");
        assertEquals(XAException.XA_HEURRB,
                assertThrows(XAException.class, () -> resource.commit(branches[1], false)).errorCode);
    }
}
