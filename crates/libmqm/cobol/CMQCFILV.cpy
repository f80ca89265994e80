      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFIL.
             15 MQCFIL-TYPE PIC S9(9) COMP-5 VALUE 5.
             15 MQCFIL-STRUCLENGTH PIC S9(9) COMP-5 VALUE 16.
             15 MQCFIL-PARAMETER PIC S9(9) COMP-5 VALUE 0.
             15 MQCFIL-COUNT PIC S9(9) COMP-5 VALUE 0.
