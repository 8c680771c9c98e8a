// A second phase: more health and a new name.
void main()
{
    void self = getlocalvar("self");
    if (!getentityvar(self, "enraged"))
    {
        setentityvar(self, "enraged", 1);
        changeentityproperty(self, "maxhealth", 20);
        changeentityproperty(self, "health", 20);
        changeentityproperty(self, "name", "enraged");
    }
}
