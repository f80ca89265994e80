package quaymaster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** What {@code tests/make-certificates} makes. */
record Certificates(Path folder) {
    static final String PASSWORD = "key-secret";

    static Certificates make(Path folder) throws Exception {
        Process script = new ProcessBuilder(System.getProperty("quaymaster.certify"), folder.toString())
                .redirectErrorStream(true).start();
        String output = new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, script.waitFor(), output);
        return new Certificates(folder);
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    /** The sockets of a client that trusts {@code authority}, and has the key {@code identity} unless that is null. */
    SSLSocketFactory sockets(String authority, String identity) throws Exception {
        return context(authority, identity).getSocketFactory();
    }

    SSLContext context(String authority, String identity) throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        char[] password = PASSWORD.toCharArray();
        keys.init(identity == null ? trusted : KeyStore.getInstance(path(identity + ".p12").toFile(), password),
                password);
        try (InputStream file = Files.newInputStream(path(authority + ".crt"))) {
            trusted.setCertificateEntry(authority, CertificateFactory.getInstance("X.509").generateCertificate(file));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
