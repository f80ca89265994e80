      *> Generated from Quaymaster's tables. Do not edit.
           10 MQOR.
             15 MQOR-OBJECTNAME PIC X(48) VALUE SPACES.
             15 MQOR-OBJECTQMGRNAME PIC X(48) VALUE SPACES.
