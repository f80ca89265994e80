/* libmqmcb: the MQI's names for COBOL, which passes every argument by reference and keeps a call's result as its
   RETURN-CODE. It is a library of its own because C has the same names with other arguments. */

#define ARGUMENTS_3(p) p a, p b, p c
#define ARGUMENTS_4(p) ARGUMENTS_3(p), p d
#define ARGUMENTS_5(p) ARGUMENTS_4(p), p e
#define ARGUMENTS_6(p) ARGUMENTS_5(p), p f
#define ARGUMENTS_8(p) ARGUMENTS_6(p), p g, p h
#define ARGUMENTS_9(p) ARGUMENTS_8(p), p i
#define ARGUMENTS_10(p) ARGUMENTS_9(p), p j
#define ARGUMENTS_11(p) ARGUMENTS_10(p), p k

#define CALL(verb, count)                                \
    void quaymaster_cobol_##verb(ARGUMENTS_##count(void *)); \
    int verb(ARGUMENTS_##count(void *)) {                \
        quaymaster_cobol_##verb(ARGUMENTS_##count());    \
        return 0;                                        \
    }

CALL(MQBACK, 3)
CALL(MQBEGIN, 4)
CALL(MQBUFMH, 9)
CALL(MQCB, 8)
CALL(MQCLOSE, 5)
CALL(MQCMIT, 3)
CALL(MQCONN, 4)
CALL(MQCONNX, 5)
CALL(MQCRTMH, 5)
CALL(MQCTL, 5)
CALL(MQDISC, 3)
CALL(MQDLTMH, 5)
CALL(MQDLTMP, 6)
CALL(MQGET, 9)
CALL(MQINQ, 10)
CALL(MQINQMP, 11)
CALL(MQMHBUF, 10)
CALL(MQOPEN, 6)
CALL(MQPUT, 8)
CALL(MQPUT1, 8)
CALL(MQSET, 10)
CALL(MQSETMP, 10)
CALL(MQSTAT, 5)
CALL(MQSUB, 6)
CALL(MQSUBRQ, 6)
