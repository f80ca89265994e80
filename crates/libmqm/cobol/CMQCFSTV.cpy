      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFST.
             15 MQCFST-TYPE PIC S9(9) COMP-5 VALUE 4.
             15 MQCFST-STRUCLENGTH PIC S9(9) COMP-5 VALUE 20.
             15 MQCFST-PARAMETER PIC S9(9) COMP-5 VALUE 0.
             15 MQCFST-CODEDCHARSETID PIC S9(9) COMP-5 VALUE 0.
             15 MQCFST-STRINGLENGTH PIC S9(9) COMP-5 VALUE 0.
