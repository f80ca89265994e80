      *> Generated from Quaymaster's tables. Do not edit.
           10 MQMHBO.
             15 MQMHBO-STRUCID PIC X(4) VALUE 'MHBO'.
             15 MQMHBO-VERSION PIC S9(9) COMP-5 VALUE 1.
             15 MQMHBO-OPTIONS PIC S9(9) COMP-5 VALUE 1.
