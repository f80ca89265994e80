      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCMHO.
             15 MQCMHO-STRUCID PIC X(4).
             15 MQCMHO-VERSION PIC S9(9) COMP-5.
             15 MQCMHO-OPTIONS PIC S9(9) COMP-5.
