      *> Generated from Quaymaster's tables. Do not edit.
           10 MQBO.
             15 MQBO-STRUCID PIC X(4) VALUE 'BO  '.
             15 MQBO-VERSION PIC S9(9) COMP-5 VALUE 1.
             15 MQBO-OPTIONS PIC S9(9) COMP-5 VALUE 0.
