      *> Generated from Quaymaster's tables. Do not edit.
           10 MQSMPO.
             15 MQSMPO-STRUCID PIC X(4) VALUE 'SMPO'.
             15 MQSMPO-VERSION PIC S9(9) COMP-5 VALUE 1.
             15 MQSMPO-OPTIONS PIC S9(9) COMP-5 VALUE 0.
             15 MQSMPO-VALUEENCODING PIC S9(9) COMP-5 VALUE 546.
             15 MQSMPO-VALUECCSID PIC S9(9) COMP-5 VALUE -3.
