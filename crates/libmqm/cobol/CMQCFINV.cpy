      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFIN.
             15 MQCFIN-TYPE PIC S9(9) COMP-5 VALUE 3.
             15 MQCFIN-STRUCLENGTH PIC S9(9) COMP-5 VALUE 16.
             15 MQCFIN-PARAMETER PIC S9(9) COMP-5 VALUE 0.
             15 MQCFIN-VALUE PIC S9(9) COMP-5 VALUE 0.
