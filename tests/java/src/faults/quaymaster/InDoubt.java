package quaymaster;

import jakarta.jms.XAJMSContext;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** An XA branch that puts one message, and stays prepared through a test's faults. */
final class InDoubt {
    static final String TEXT = "in doubt";

    private record Branch(int getFormatId, byte[] getGlobalTransactionId, byte[] getBranchQualifier) implements Xid { }

    private static final Xid XID = new Branch(7, new byte[] {1}, new byte[] {2});

    private InDoubt() { }

    static void prepare(XAJMSContext context, String queue) throws XAException {
        context.getXAResource().start(XID, XAResource.TMNOFLAGS);
        context.createProducer().send(context.createQueue(queue), TEXT);
        context.getXAResource().end(XID, XAResource.TMSUCCESS);
        context.getXAResource().prepare(XID);
    }

    static void commit(XAJMSContext context) throws XAException {
        context.getXAResource().commit(XID, false);
    }
}
