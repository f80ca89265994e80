/* What the ibmmq package cannot ask of the library. Usage: calls CASE */

#include <cmqc.h>
#include <cmqxc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static MQLONG completion, reason;
static MQHCONN connection;

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define ENDS(expected, verb, ...) (verb(__VA_ARGS__, &completion, &reason), CHECK(reason == (expected)))
#define CALL(...) ENDS(MQRC_NONE, __VA_ARGS__)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void fail(int line, const char *condition) {
    fprintf(stderr, "line %d: %s (completion %d, reason %d)\n", line, condition, (int)completion, (int)reason);
    exit(1);
}

/* A copy that ends where the memory does, so that a byte too many ends the program. */
static void *at_edge(const void *structure, MQLONG length) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return memcpy(pages + page - length, structure, (size_t)length);
}

static MQCHARV string(char *text) {
    MQCHARV value = {MQCHARV_DEFAULT};
    value.VSPtr = text;
    value.VSLength = MQVS_NULL_TERMINATED;
    return value;
}

static MQHOBJ open_queue(const char *name, MQLONG options) {
    MQOD od = {MQOD_DEFAULT};
    MQHOBJ queue;
    strcpy(od.ObjectName, name);
    CALL(MQOPEN, connection, &od, options, &queue);
    return queue;
}

static void put(MQHOBJ queue, char *text) {
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    CALL(MQPUT, connection, queue, &md, &pmo, (MQLONG)strlen(text), text);
}

static MQMD expect(MQHOBJ queue, const char *text) {
    MQMD md = {MQMD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    char data[64] = "";
    MQLONG length;
    CALL(MQGET, connection, queue, &md, &gmo, sizeof data - 1, data, &length);
    CHECK(strcmp(data, text) == 0);
    return md;
}

static void versions(void) {
    const MQLONG od_lengths[] = {MQOD_LENGTH_1, MQOD_LENGTH_2, MQOD_LENGTH_3, MQOD_LENGTH_4};
    const MQLONG md_lengths[] = {MQMD_LENGTH_1, MQMD_LENGTH_2};
    const MQLONG pmo_lengths[] = {MQPMO_LENGTH_1, MQPMO_LENGTH_2, MQPMO_LENGTH_3};
    const MQLONG gmo_lengths[] = {MQGMO_LENGTH_1, MQGMO_LENGTH_2, MQGMO_LENGTH_3, MQGMO_LENGTH_4};
    for (int index = 0; index < 12; index++) {
        MQOD od = {MQOD_DEFAULT};
        MQMD md = {MQMD_DEFAULT}, *sent, *got;
        MQPMO pmo = {MQPMO_DEFAULT};
        MQGMO gmo = {MQGMO_DEFAULT};
        MQHOBJ queue;
        MQLONG length;
        char *data = at_edge("...", 3);
        strcpy(od.ObjectName, "DEV.QUEUE.1");
        od.Version = gmo.Version = 1 + index % 4;
        md.Version = 1 + index / 6;
        pmo.Version = 1 + index % 3;
        sent = at_edge(&md, md_lengths[index / 6]);
        got = at_edge(&md, md_lengths[index / 6]);
        CALL(MQOPEN, connection, at_edge(&od, od_lengths[index % 4]), MQOO_OUTPUT | MQOO_INPUT_SHARED, &queue);
        CALL(MQPUT, connection, queue, sent, at_edge(&pmo, pmo_lengths[index % 3]), 3, at_edge("abc", 3));
        CALL(MQGET, connection, queue, got, at_edge(&gmo, gmo_lengths[index % 4]), 3, data, &length);
        CHECK(length == 3 && memcmp(data, "abc", 3) == 0 && got->Version == md.Version);
        CHECK(memcmp(sent->MsgId, MQMI_NONE, 24) != 0 && memcmp(sent->MsgId, got->MsgId, 24) == 0);
        CALL(MQCLOSE, connection, &queue, MQCO_NONE);
        CHECK(queue == MQHO_UNUSABLE_HOBJ);
    }
}

static void connecting(void) {
    const MQLONG cno_lengths[] = {MQCNO_LENGTH_1, MQCNO_LENGTH_2, MQCNO_LENGTH_3, MQCNO_LENGTH_4,
                                  MQCNO_LENGTH_5, MQCNO_LENGTH_6, MQCNO_LENGTH_7, MQCNO_LENGTH_8};
    const MQLONG cd_lengths[] = {MQCD_LENGTH_1, MQCD_LENGTH_2,  MQCD_LENGTH_3,  MQCD_LENGTH_4, MQCD_LENGTH_5,
                                 MQCD_LENGTH_6, MQCD_LENGTH_7,  MQCD_LENGTH_8,  MQCD_LENGTH_9, MQCD_LENGTH_10,
                                 MQCD_LENGTH_11, MQCD_LENGTH_12, MQCD_LENGTH_13};
    MQHCONN other;
    ENDS(MQRC_ALREADY_CONNECTED, MQCONN, at_edge("QM1", 4), &other);
    CHECK(completion == MQCC_WARNING && other == connection);
    for (size_t index = 0; index < COUNT(cd_lengths); index++) {
        MQCNO cno = {MQCNO_DEFAULT}, *given;
        MQCD cd = {MQCD_CLIENT_CONN_DEFAULT};
        cd.Version = (MQLONG)index + 1;
        strcpy(cd.ChannelName, "DEV.ADMIN.SVRCONN");
        strcpy(index == 0 ? cd.ShortConnectionName : cd.ConnectionName, strrchr(getenv("MQSERVER"), '/') + 1);
        cno.Version = (MQLONG)(1 + (index + 1) % 8);
        cno.Options = MQCNO_HANDLE_SHARE_BLOCK;
        cno.ClientConnPtr = at_edge(&cd, cd_lengths[index]);
        given = at_edge(&cno, cno_lengths[cno.Version - 1]);
        CALL(MQCONNX, "QM1", given, &other);
        CHECK(other != connection && (cno.Version < 5 || memcmp(given->ConnectionId, MQCONNID_NONE, 24) != 0));
        CALL(MQDISC, &other);
        CHECK(other == MQHC_UNUSABLE_HCONN);
    }
}

static void mistakes(void) {
    MQHOBJ queue = open_queue("DEV.QUEUE.1", MQOO_OUTPUT | MQOO_INPUT_SHARED | MQOO_INQUIRE), other;
    MQOD od = {MQOD_DEFAULT};
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQCNO cno = {MQCNO_DEFAULT};
    MQCTLO ctlo = {MQCTLO_DEFAULT};
    MQCBD cbd = {MQCBD_DEFAULT};
    MQLONG length, selector = MQIA_CURRENT_Q_DEPTH;
    ENDS(MQRC_HCONN_ERROR, MQCMIT, 12345);
    ENDS(MQRC_HOBJ_ERROR, MQPUT, connection, 12345, &md, &pmo, 0, NULL);
    ENDS(MQRC_OD_ERROR, MQOPEN, connection, NULL, MQOO_OUTPUT, &other);
    ENDS(MQRC_OD_ERROR, MQOPEN, connection, &md, MQOO_OUTPUT, &other);
    ENDS(MQRC_HOBJ_ERROR, MQOPEN, connection, &od, MQOO_OUTPUT, NULL);
    ENDS(MQRC_MD_ERROR, MQPUT, connection, queue, NULL, &pmo, 0, NULL);
    ENDS(MQRC_PMO_ERROR, MQPUT, connection, queue, &md, &gmo, 0, NULL);
    ENDS(MQRC_BUFFER_ERROR, MQPUT, connection, queue, &md, &pmo, 1, NULL);
    ENDS(MQRC_BUFFER_LENGTH_ERROR, MQPUT, connection, queue, &md, &pmo, -1, "");
    ENDS(MQRC_DATA_LENGTH_ERROR, MQPUT, connection, queue, &md, &pmo, 0x7fffffff, "");
    ENDS(MQRC_DATA_LENGTH_ERROR, MQGET, connection, queue, &md, &gmo, 0, NULL, NULL);
    ENDS(MQRC_SELECTOR_LIMIT_EXCEEDED, MQINQ, connection, queue, 257, &selector, 1, &length, 0, NULL);
    ENDS(MQRC_INT_ATTRS_ARRAY_ERROR, MQINQ, connection, queue, 1, &selector, 1, NULL, 0, NULL);
    ENDS(MQRC_ENVIRONMENT_ERROR, MQBEGIN, connection, NULL);
    ENDS(MQRC_NO_CALLBACKS_ACTIVE, MQCTL, connection, MQOP_START, &ctlo);
    ENDS(MQRC_OPERATION_NOT_ALLOWED, MQCTL, connection, MQOP_SUSPEND, &ctlo);
    ENDS(MQRC_CALLBACK_ROUTINE_ERROR, MQCB, connection, MQOP_REGISTER, &cbd, queue, &md, &gmo);
    ENDS(MQRC_CALLBACK_NOT_REGISTERED, MQCB, connection, MQOP_DEREGISTER, &cbd, queue, NULL, NULL);
    cno.Options = MQCNO_RECONNECT | MQCNO_RECONNECT_DISABLED;
    ENDS(MQRC_OPTIONS_ERROR, MQCONNX, "QM1", &cno, &other);
    gmo.Version = 5;
    ENDS(MQRC_GMO_ERROR, MQGET, connection, queue, &md, &gmo, 0, NULL, &length);
    MQCMIT(connection, NULL, NULL);
    put(queue, "still works");
    expect(queue, "still works");
}

static void attributes(void) {
    MQHOBJ queue = open_queue("DEV.QUEUE.1", MQOO_INQUIRE | MQOO_SET);
    MQLONG selector = MQCA_TRIGGER_DATA;
    char text[MQ_TRIGGER_DATA_LENGTH];
    memset(text, '\xff', sizeof text);
    strcpy(text, "up to the null");
    CALL(MQSET, connection, queue, 1, &selector, 0, NULL, sizeof text, text);
    CALL(MQINQ, connection, queue, 1, &selector, 0, NULL, sizeof text, text);
    CHECK(memcmp(text, "up to the null  ", 16) == 0 && text[sizeof text - 1] == ' ');
}

static void lists(void) {
    struct {
        MQOD od;
        MQOR queues[3];
    } list = {{MQOD_DEFAULT}, {{"DEV.QUEUE.1", ""}, {"MISSING", ""}, {"DEV.QUEUE.2", ""}}};
    struct {
        MQBYTE24 id;
        MQLONG feedback;
    } records[3] = {{"", 65536}, {"", 65537}, {"", 65538}};
    MQRR responses[3];
    MQMD md = {MQMD_DEFAULT}, got;
    MQPMO pmo = {MQPMO_DEFAULT};
    MQHOBJ handle, first = open_queue("DEV.QUEUE.1", MQOO_INPUT_SHARED);
    list.od.Version = MQOD_VERSION_2;
    list.od.RecsPresent = 3;
    list.od.ObjectRecOffset = sizeof list.od;
    list.od.ResponseRecPtr = responses;
    ENDS(MQRC_MULTIPLE_REASONS, MQOPEN, connection, &list.od, MQOO_OUTPUT, &handle);
    CHECK(completion == MQCC_WARNING && list.od.KnownDestCount == 2 && list.od.InvalidDestCount == 1);
    CHECK(responses[0].Reason == MQRC_NONE && responses[1].Reason == MQRC_UNKNOWN_OBJECT_NAME);
    pmo.Version = MQPMO_VERSION_2;
    pmo.RecsPresent = 3;
    pmo.PutMsgRecFields = MQPMRF_MSG_ID | MQPMRF_FEEDBACK;
    pmo.PutMsgRecPtr = records;
    pmo.ResponseRecPtr = responses;
    ENDS(MQRC_MULTIPLE_REASONS, MQPUT, connection, handle, &md, &pmo, 4, "both");
    CHECK(pmo.KnownDestCount == 2 && responses[1].Reason == MQRC_OPEN_FAILED);
    got = expect(open_queue("DEV.QUEUE.2", MQOO_INPUT_SHARED), "both");
    CHECK(got.Feedback == 65538 && memcmp(got.MsgId, records[2].id, 24) == 0);
    expect(first, "both");
    pmo.RecsPresent = 0;
    ENDS(MQRC_MULTIPLE_REASONS, MQPUT1, connection, &list.od, &md, &pmo, 4, "once");
    CHECK(responses[1].Reason == MQRC_UNKNOWN_OBJECT_NAME);
    expect(first, "once");
}

static MQHMSG new_handle(void) {
    MQCMHO cmho = {MQCMHO_DEFAULT};
    MQHMSG handle;
    CALL(MQCRTMH, connection, &cmho, &handle);
    return handle;
}

static void set(MQHMSG handle, char *name, char *value, MQLONG copy_options) {
    MQSMPO smpo = {MQSMPO_DEFAULT};
    MQPD pd = {MQPD_DEFAULT};
    MQCHARV key = string(name);
    pd.CopyOptions = copy_options;
    CALL(MQSETMP, connection, handle, &smpo, &key, &pd, MQTYPE_STRING, MQVL_NULL_TERMINATED, value);
}

static int has(MQHMSG handle, char *name, const char *wanted) {
    MQIMPO impo = {MQIMPO_DEFAULT};
    MQPD pd = {MQPD_DEFAULT};
    MQCHARV key = string(name);
    MQLONG type = MQTYPE_STRING, length;
    char value[64];
    impo.Options = MQIMPO_CONVERT_TYPE;
    MQINQMP(connection, handle, &impo, &key, &pd, &type, sizeof value, value, &length, &completion, &reason);
    return reason == MQRC_NONE && strcmp(value, wanted) == 0;
}

static void buffers(void) {
    MQHMSG from = new_handle(), to = new_handle();
    MQMHBO mhbo = {MQMHBO_DEFAULT};
    MQBMHO bmho = {MQBMHO_DEFAULT};
    MQMD md = {MQMD_DEFAULT};
    MQCHARV all = string("%");
    char data[256] = "";
    MQLONG length;
    set(from, "shop.order.id", "<7>", MQCOPY_DEFAULT);
    set(from, "shop.order.size", "L", MQCOPY_DEFAULT);
    memcpy(md.Format, MQFMT_STRING, 8);
    ENDS(MQRC_PROPERTY_VALUE_TOO_BIG, MQMHBUF, connection, from, &mhbo, &all, &md, 0, NULL, &length);
    CALL(MQMHBUF, connection, from, &mhbo, &all, &md, length, data, &length);
    CHECK(strstr(data + 40, "<shop content='properties'><order><id>&lt;7&gt;</id><size>L</size></order></shop>"));
    memcpy(data + length, "body", 4);
    bmho.Options = MQBMHO_DELETE_PROPERTIES;
    CALL(MQBUFMH, connection, to, &bmho, &md, length + 4, data, &length);
    CHECK(length == 4 && memcmp(data, "body", 4) == 0 && memcmp(md.Format, MQFMT_STRING, 8) == 0);
    CHECK(has(to, "shop.order.id", "<7>"));
}

static void replying(void) {
    MQHOBJ queue = open_queue("DEV.QUEUE.1", MQOO_OUTPUT | MQOO_INPUT_SHARED);
    MQHMSG request = new_handle(), reply = new_handle();
    MQMD md = {MQMD_DEFAULT}, got = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQLONG length;
    md.Priority = 7;
    CALL(MQPUT, connection, queue, &md, &pmo, 0, NULL);
    gmo.Version = MQGMO_VERSION_4;
    gmo.MsgHandle = request;
    CALL(MQGET, connection, queue, NULL, &gmo, 0, NULL, &length);
    CHECK(has(request, "Root.MQMD.Priority", "7"));
    set(request, "kept", "yes", MQCOPY_REPLY);
    set(request, "dropped", "yes", MQCOPY_DEFAULT);
    pmo.Version = MQPMO_VERSION_3;
    pmo.Action = MQACTP_REPLY;
    pmo.OriginalMsgHandle = request;
    CALL(MQPUT, connection, queue, NULL, &pmo, 0, NULL);
    gmo.MsgHandle = reply;
    CALL(MQGET, connection, queue, &got, &gmo, 0, NULL, &length);
    CHECK(got.MsgType == MQMT_REPLY && got.Priority == 7 && memcmp(got.CorrelId, md.MsgId, 24) == 0);
    CHECK(has(reply, "kept", "yes") && !has(reply, "dropped", "yes"));
}

static char heard[64];

static void consume(MQHCONN own, MQMD *md, MQGMO *gmo, MQBYTE *data, MQCBC *context) {
    MQCTLO ctlo = {MQCTLO_DEFAULT};
    (void)md;
    CHECK(own == connection && context->CallbackArea == heard);
    heard[strlen(heard)] = (char)('0' + context->CallType);
    if (context->CallType == MQCBCT_MSG_REMOVED) {
        strncat(heard, (char *)data, (size_t)gmo->ReturnedLength);
        CALL(MQCMIT, own);
    } else if (context->CallType == MQCBCT_EVENT_CALL) {
        CHECK(context->Reason == MQRC_NO_MSG_AVAILABLE);
        CALL(MQCTL, own, MQOP_STOP, &ctlo);
    }
}

static void waiting(void) {
    MQHOBJ queue = open_queue("DEV.QUEUE.1", MQOO_OUTPUT | MQOO_INPUT_SHARED);
    MQCBD cbd = {MQCBD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQCTLO ctlo = {MQCTLO_DEFAULT};
    put(queue, "a");
    put(queue, "b");
    cbd.CallbackFunction = (MQPTR)consume;
    cbd.CallbackArea = heard;
    cbd.Options = MQCBDO_REGISTER_CALL | MQCBDO_START_CALL | MQCBDO_STOP_CALL | MQCBDO_DEREGISTER_CALL;
    gmo.Options = MQGMO_SYNCPOINT;
    CALL(MQCB, connection, MQOP_REGISTER, &cbd, queue, NULL, &gmo);
    CALL(MQCTL, connection, MQOP_START_WAIT, &ctlo);
    CALL(MQCLOSE, connection, &queue, MQCO_NONE);
    CHECK(strcmp(heard, "316a6b524") == 0);
}

/* The test kills the queue manager. A C program does not ignore SIGPIPE, so writing must not raise it. */
static void breaking(void) {
    MQHOBJ queue = open_queue("DEV.QUEUE.1", MQOO_OUTPUT);
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    static char data[1 << 20];
    signal(SIGPIPE, SIG_DFL);
    puts("connected");
    fflush(stdout);
    getchar();
    ENDS(MQRC_CONNECTION_BROKEN, MQPUT, connection, queue, &md, &pmo, sizeof data, data);
    ENDS(MQRC_CONNECTION_BROKEN, MQDISC, &connection);
    exit(0);
}

int main(int count, char **words) {
    const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"versions", versions}, {"connecting", connecting}, {"mistakes", mistakes}, {"lists", lists},
                 {"buffers", buffers},   {"replying", replying},     {"waiting", waiting},   {"breaking", breaking},
                 {"attributes", attributes}};
    for (size_t index = 0; count == 2 && index < COUNT(cases); index++) {
        if (strcmp(words[1], cases[index].name) == 0) {
            CALL(MQCONN, "QM1", &connection);
            cases[index].run();
            CALL(MQDISC, &connection);
            return 0;
        }
    }
    return 2;
}
