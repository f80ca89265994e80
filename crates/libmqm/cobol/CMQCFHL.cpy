      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFH.
             15 MQCFH-TYPE PIC S9(9) COMP-5.
             15 MQCFH-STRUCLENGTH PIC S9(9) COMP-5.
             15 MQCFH-VERSION PIC S9(9) COMP-5.
             15 MQCFH-COMMAND PIC S9(9) COMP-5.
             15 MQCFH-MSGSEQNUMBER PIC S9(9) COMP-5.
             15 MQCFH-CONTROL PIC S9(9) COMP-5.
             15 MQCFH-COMPCODE PIC S9(9) COMP-5.
             15 MQCFH-REASON PIC S9(9) COMP-5.
             15 MQCFH-PARAMETERCOUNT PIC S9(9) COMP-5.
