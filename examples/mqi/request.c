/* Sends a request with a property, and prints the reply and its properties.
   Usage: request QUEUE_MANAGER QUEUE TEXT */

#include <cmqc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MQLONG completion, reason;

static void check(const char *call) {
    if (completion == MQCC_FAILED) {
        fprintf(stderr, "%s failed with reason %d\n", call, (int)reason);
        exit(1);
    }
}

static MQCHARV string(char *text) {
    MQCHARV value = {MQCHARV_DEFAULT};
    value.VSPtr = text;
    value.VSLength = MQVS_NULL_TERMINATED;
    return value;
}

static void print_properties(MQHCONN connection, MQHMSG handle) {
    MQIMPO options = {MQIMPO_DEFAULT};
    MQPD traits = {MQPD_DEFAULT};
    MQCHARV wanted = string("usr.%");
    char name[256], value[256];

    options.Options = MQIMPO_INQ_NEXT | MQIMPO_CONVERT_TYPE;
    options.ReturnedName.VSPtr = name;
    options.ReturnedName.VSBufSize = sizeof name;
    for (;;) {
        MQLONG type = MQTYPE_STRING, length;
        MQINQMP(connection, handle, &options, &wanted, &traits, &type, sizeof value, value, &length, &completion,
                &reason);
        if (reason == MQRC_PROPERTY_NOT_AVAILABLE) {
            return;
        }
        check("MQINQMP");
        printf("%.*s=%.*s\n", (int)options.ReturnedName.VSLength, name, (int)length, value);
    }
}

int main(int count, char **words) {
    MQHCONN connection;
    MQHOBJ replies;
    MQHMSG handle;
    MQOD model = {MQOD_DEFAULT}, service = {MQOD_DEFAULT};
    MQMD request = {MQMD_DEFAULT}, reply = {MQMD_DEFAULT};
    MQPMO put = {MQPMO_DEFAULT};
    MQGMO get = {MQGMO_DEFAULT};
    MQCMHO handle_options = {MQCMHO_DEFAULT};
    MQSMPO set_options = {MQSMPO_DEFAULT};
    MQPD traits = {MQPD_DEFAULT};
    MQCHARV name = string("attempt");
    MQLONG attempt = 1, length;
    char text[4096];

    if (count != 4) {
        fprintf(stderr, "usage: request QUEUE_MANAGER QUEUE TEXT\n");
        return 2;
    }
    MQCONN(words[1], &connection, &completion, &reason);
    check("MQCONN");

    strcpy(model.ObjectName, "SYSTEM.DEFAULT.MODEL.QUEUE");
    MQOPEN(connection, &model, MQOO_INPUT_EXCLUSIVE, &replies, &completion, &reason);
    check("MQOPEN");

    MQCRTMH(connection, &handle_options, &handle, &completion, &reason);
    check("MQCRTMH");
    MQSETMP(connection, handle, &set_options, &name, &traits, MQTYPE_INT32, sizeof attempt, &attempt, &completion,
            &reason);
    check("MQSETMP");

    memcpy(service.ObjectName, words[2], strnlen(words[2], MQ_Q_NAME_LENGTH));
    memcpy(request.Format, MQFMT_STRING, MQ_FORMAT_LENGTH);
    memcpy(request.ReplyToQ, model.ObjectName, MQ_Q_NAME_LENGTH);
    request.MsgType = MQMT_REQUEST;
    put.Version = MQPMO_VERSION_3;
    put.Options = MQPMO_NO_SYNCPOINT | MQPMO_NEW_MSG_ID;
    put.NewMsgHandle = handle;
    MQPUT1(connection, &service, &request, &put, (MQLONG)strlen(words[3]), words[3], &completion, &reason);
    check("MQPUT1");

    memcpy(reply.CorrelId, request.MsgId, MQ_MSG_ID_LENGTH);
    get.Version = MQGMO_VERSION_4;
    get.Options = MQGMO_WAIT | MQGMO_NO_SYNCPOINT | MQGMO_CONVERT | MQGMO_PROPERTIES_IN_HANDLE;
    get.WaitInterval = 60000;
    get.MsgHandle = handle;
    MQGET(connection, replies, &reply, &get, sizeof text, text, &length, &completion, &reason);
    check("MQGET");
    printf("%.*s\n", (int)get.ReturnedLength, text);
    print_properties(connection, handle);

    MQDISC(&connection, &completion, &reason);
    check("MQDISC");
    return 0;
}
