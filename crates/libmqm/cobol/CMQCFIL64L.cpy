      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFIL64.
             15 MQCFIL64-TYPE PIC S9(9) COMP-5.
             15 MQCFIL64-STRUCLENGTH PIC S9(9) COMP-5.
             15 MQCFIL64-PARAMETER PIC S9(9) COMP-5.
             15 MQCFIL64-COUNT PIC S9(9) COMP-5.
