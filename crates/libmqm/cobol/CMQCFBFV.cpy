      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFBF.
             15 MQCFBF-TYPE PIC S9(9) COMP-5 VALUE 15.
             15 MQCFBF-STRUCLENGTH PIC S9(9) COMP-5 VALUE 20.
             15 MQCFBF-PARAMETER PIC S9(9) COMP-5 VALUE 0.
             15 MQCFBF-OPERATOR PIC S9(9) COMP-5 VALUE 0.
             15 MQCFBF-FILTERVALUELENGTH PIC S9(9) COMP-5 VALUE 0.
