      *> Generated from Quaymaster's tables. Do not edit.
           10 MQCFGR.
             15 MQCFGR-TYPE PIC S9(9) COMP-5.
             15 MQCFGR-STRUCLENGTH PIC S9(9) COMP-5.
             15 MQCFGR-PARAMETER PIC S9(9) COMP-5.
             15 MQCFGR-PARAMETERCOUNT PIC S9(9) COMP-5.
