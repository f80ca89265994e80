package quaymaster;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.qpid.jms.JmsConnectionFactory;

/** Aims Qpid JMS at a server's AMQP door. */
final class Qpid {
    /** The arguments that open the door on a free port. */
    static final List<String> DOOR = List.of("--amqp", Server.HOST + ":0");
    private static final Pattern LISTENING = Pattern.compile("AMQP channel AMQP is listening on \\S+:(\\d+)");

    private Qpid() { }

    /** The port of the latest start. */
    static int port(Server server) throws IOException {
        List<MatchResult> starts = LISTENING.matcher(server.log()).results().toList();
        return Integer.parseInt(starts.get(starts.size() - 1).group(1));
    }

    /** Each option is like {@code jms.clientID=one}. */
    static JmsConnectionFactory factory(Server server, String... options) throws IOException {
        return factory("amqp", port(server), options);
    }

    static JmsConnectionFactory factory(String scheme, int port, String... options) {
        String query = options.length == 0 ? "" : "?" + String.join("&", options);
        return new JmsConnectionFactory(scheme + "://" + Server.HOST + ":" + port + query);
    }
}
