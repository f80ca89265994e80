      *> Generated from Quaymaster's tables. Do not edit.
           10 MQRR.
             15 MQRR-COMPCODE PIC S9(9) COMP-5.
             15 MQRR-REASON PIC S9(9) COMP-5.
