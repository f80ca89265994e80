      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFSF.
             15 MQCFSF-TYPE PIC S9(9) COMP-5.
             15 MQCFSF-STRUCLENGTH PIC S9(9) COMP-5.
             15 MQCFSF-PARAMETER PIC S9(9) COMP-5.
             15 MQCFSF-OPERATOR PIC S9(9) COMP-5.
             15 MQCFSF-CODEDCHARSETID PIC S9(9) COMP-5.
             15 MQCFSF-FILTERVALUELENGTH PIC S9(9) COMP-5.
