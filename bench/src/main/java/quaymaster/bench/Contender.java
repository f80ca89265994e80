package quaymaster.bench;

/** A server, and the client that drives it. */
enum Contender {
    NATIVE("Quaymaster", "#0b5cad"),
    IBM_JMS("Quaymaster, IBM's JMS client", "#7fb2e5"),
    ARTEMIS("Artemis", "#777777"),
    RABBIT("RabbitMQ", "#bbbbbb"),
    ECHO("Echo server", "#333333");

    final String title;
    final String colour;

    Contender(String title, String colour) {
        this.title = title;
        this.colour = colour;
    }
}
