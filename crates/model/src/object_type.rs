//! The types of object and of status, and what each is called.

use mqi::ObjectName;

use crate::Family;

macro_rules! object_types {
    (objects { $($objects:tt)* } statuses { $($statuses:tt)* }) => {
        object_types!(@list ALL "The types that have definitions." $($objects)*);
        object_types!(@list STATUSES "The types that only DISPLAY knows." $($statuses)*);
        object_types!(@enum $($objects)* $($statuses)*);
    };
    (@list $list:ident $help:literal $($name:ident = $code:literal: $facts:tt,)*) => {
        impl ObjectType {
            #[doc = $help]
            pub const $list: &[ObjectType] = &[$(ObjectType::$name),*];
        }
    };
    (@enum $($name:ident = $code:literal: ($family:ident, $keyword:literal, $subtype:literal, $default:literal),)*) => {
        /// The numbers are stored, so they never change. Those below 1900 are `MQOT_*` values.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum ObjectType {
            $($name = $code,)*
        }

        impl ObjectType {
            pub fn family(self) -> Family {
                match self { $(ObjectType::$name => Family::$family,)* }
            }

            /// The type's name in MQSC.
            pub fn keyword(self) -> &'static str {
                match self { $(ObjectType::$name => $keyword,)* }
            }

            /// The value by which PCF tells it from the other types of its family, such as `MQQT_LOCAL`.
            pub fn subtype(self) -> i32 {
                match self { $(ObjectType::$name => $subtype,)* }
            }

            /// The object that DEFINE copies when it has no LIKE.
            pub fn default_object(self) -> Option<ObjectName> {
                let name = match self { $(ObjectType::$name => $default,)* };
                (!name.is_empty()).then(|| ObjectName::new(name))
            }
        }
    };
}

object_types! {
    objects {
        QueueManager = 5: (QueueManager, "QMGR", 0, ""),
        LocalQueue = 1004: (Queue, "QLOCAL", 1, "SYSTEM.DEFAULT.LOCAL.QUEUE"),
        ModelQueue = 1003: (Queue, "QMODEL", 2, "SYSTEM.DEFAULT.MODEL.QUEUE"),
        AliasQueue = 1002: (Queue, "QALIAS", 3, "SYSTEM.DEFAULT.ALIAS.QUEUE"),
        RemoteQueue = 1005: (Queue, "QREMOTE", 6, "SYSTEM.DEFAULT.REMOTE.QUEUE"),
        SenderChannel = 1007: (Channel, "SDR", 1, "SYSTEM.DEF.SENDER"),
        ServerChannel = 1008: (Channel, "SVR", 2, "SYSTEM.DEF.SERVER"),
        ReceiverChannel = 1010: (Channel, "RCVR", 3, "SYSTEM.DEF.RECEIVER"),
        RequesterChannel = 1009: (Channel, "RQSTR", 4, "SYSTEM.DEF.REQUESTER"),
        ClientConnectionChannel = 1014: (Channel, "CLNTCONN", 6, "SYSTEM.DEF.CLNTCONN"),
        ServerConnectionChannel = 1013: (Channel, "SVRCONN", 7, "SYSTEM.DEF.SVRCONN"),
        ClusterReceiverChannel = 1902: (Channel, "CLUSRCVR", 8, "SYSTEM.DEF.CLUSRCVR"),
        ClusterSenderChannel = 1903: (Channel, "CLUSSDR", 9, "SYSTEM.DEF.CLUSSDR"),
        AmqpChannel = 1021: (Channel, "AMQP", 11, "SYSTEM.DEF.AMQP"),
        Process = 3: (Process, "PROCESS", 0, "SYSTEM.DEFAULT.PROCESS"),
        Namelist = 2: (Namelist, "NAMELIST", 0, "SYSTEM.DEFAULT.NAMELIST"),
        Topic = 8: (Topic, "TOPIC", 0, "SYSTEM.DEFAULT.TOPIC"),
        Subscription = 1901: (Subscription, "SUB", 0, "SYSTEM.DEFAULT.SUB"),
        Listener = 11: (Listener, "LISTENER", 0, "SYSTEM.DEFAULT.LISTENER.TCP"),
        Service = 12: (Service, "SERVICE", 0, "SYSTEM.DEFAULT.SERVICE"),
        RevocationListAuthInfo = 1904: (AuthInfo, "CRLLDAP", 1, "SYSTEM.DEFAULT.AUTHINFO.CRLLDAP"),
        OcspAuthInfo = 1905: (AuthInfo, "OCSP", 2, "SYSTEM.DEFAULT.AUTHINFO.OCSP"),
        SystemAuthInfo = 1906: (AuthInfo, "IDPWOS", 3, "SYSTEM.DEFAULT.AUTHINFO.IDPWOS"),
        LdapAuthInfo = 1907: (AuthInfo, "IDPWLDAP", 4, "SYSTEM.DEFAULT.AUTHINFO.IDPWLDAP"),
        CommInfo = 9: (CommInfo, "COMMINFO", 1, "SYSTEM.DEFAULT.COMMINFO.MULTICAST"),
        LocalBus = 1921: (Bus, "LOCAL", 1, ""),
        DirectBus = 1922: (Bus, "DIRECT", 2, ""),
        IndirectBus = 1923: (Bus, "INDIRECT", 3, ""),
        QueueDestination = 1924: (BusDestination, "QUEUE", 1, ""),
        AliasDestination = 1925: (BusDestination, "ALIAS", 2, ""),
        ForeignDestination = 1926: (BusDestination, "FOREIGN", 3, ""),
        BlockUserRule = 1911: (ChannelRule, "BLOCKUSER", 1, ""),
        BlockAddressRule = 1912: (ChannelRule, "BLOCKADDR", 2, ""),
        PeerMapRule = 1913: (ChannelRule, "SSLPEERMAP", 3, ""),
        AddressMapRule = 1914: (ChannelRule, "ADDRESSMAP", 4, ""),
        UserMapRule = 1915: (ChannelRule, "USERMAP", 5, ""),
        QueueManagerMapRule = 1916: (ChannelRule, "QMGRMAP", 6, ""),
        AuthorityRecord = 1022: (AuthorityRecord, "AUTHREC", 0, ""),
    }
    statuses {
        QueueManagerStatus = 1951: (QueueManagerStatus, "QMGR", 0, ""),
        QueueStatus = 1952: (QueueStatus, "QUEUE", 1105, ""),
        QueueHandleStatus = 1953: (QueueStatus, "HANDLE", 1104, ""),
        ConnectionStatus = 1954: (ConnectionStatus, "CONN", 1111, ""),
        ConnectionHandleStatus = 1955: (ConnectionStatus, "HANDLE", 1112, ""),
        ChannelStatus = 1956: (ChannelStatus, "CHSTATUS", 0, ""),
        ListenerStatus = 1957: (ListenerStatus, "LSSTATUS", 0, ""),
        ServiceStatus = 1958: (ServiceStatus, "SVSTATUS", 0, ""),
        TopicStatus = 1959: (TopicStatus, "TOPIC", 1295, ""),
        SubscriberStatus = 1960: (TopicStatus, "SUB", 1296, ""),
        PublisherStatus = 1961: (TopicStatus, "PUB", 1297, ""),
        SubscriptionStatus = 1962: (SubscriptionStatus, "SBSTATUS", 0, ""),
        EntityAuthority = 1970: (EntityAuthority, "ENTAUTH", 0, ""),
    }
}
