      *> Generated from Quaymaster's tables. Do not edit.
           10 MQSRO.
             15 MQSRO-STRUCID PIC X(4) VALUE 'SRO '.
             15 MQSRO-VERSION PIC S9(9) COMP-5 VALUE 1.
             15 MQSRO-OPTIONS PIC S9(9) COMP-5 VALUE 0.
             15 MQSRO-NUMPUBS PIC S9(9) COMP-5 VALUE 0.
