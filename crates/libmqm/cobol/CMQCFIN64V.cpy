      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFIN64.
             15 MQCFIN64-TYPE PIC S9(9) COMP-5 VALUE 23.
             15 MQCFIN64-STRUCLENGTH PIC S9(9) COMP-5 VALUE 24.
             15 MQCFIN64-PARAMETER PIC S9(9) COMP-5 VALUE 0.
             15 MQCFIN64-RESERVED PIC S9(9) COMP-5 VALUE 0.
             15 MQCFIN64-VALUE PIC S9(18) COMP-5 VALUE 0.
