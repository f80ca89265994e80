      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFSL.
             15 MQCFSL-TYPE PIC S9(9) COMP-5.
             15 MQCFSL-STRUCLENGTH PIC S9(9) COMP-5.
             15 MQCFSL-PARAMETER PIC S9(9) COMP-5.
             15 MQCFSL-CODEDCHARSETID PIC S9(9) COMP-5.
             15 MQCFSL-COUNT PIC S9(9) COMP-5.
             15 MQCFSL-STRINGLENGTH PIC S9(9) COMP-5.
