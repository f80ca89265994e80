      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFIF.
             15 MQCFIF-TYPE PIC S9(9) COMP-5.
             15 MQCFIF-STRUCLENGTH PIC S9(9) COMP-5.
             15 MQCFIF-PARAMETER PIC S9(9) COMP-5.
             15 MQCFIF-OPERATOR PIC S9(9) COMP-5.
             15 MQCFIF-FILTERVALUE PIC S9(9) COMP-5.
