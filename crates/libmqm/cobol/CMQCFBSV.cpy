      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFBS.
             15 MQCFBS-TYPE PIC S9(9) COMP-5 VALUE 9.
             15 MQCFBS-STRUCLENGTH PIC S9(9) COMP-5 VALUE 16.
             15 MQCFBS-PARAMETER PIC S9(9) COMP-5 VALUE 0.
             15 MQCFBS-STRINGLENGTH PIC S9(9) COMP-5 VALUE 0.
